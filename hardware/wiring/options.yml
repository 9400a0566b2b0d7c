# WireViz source: a cheaper screen and a cheaper sounder. Either can be fitted alone.
metadata:
  title: OLED and buzzer
  adds_to: wheel
  replaces: [Panel, Amplifier, Speaker]
options: {color_mode: full, fontname: Liberation Sans}
tweak: {override: {graph: {ranksep: "0.9", nodesep: "0.15", splines: line}}}

templates:
  - &part {show_pincount: false, bgcolor_title: "#FFE9A8"}
  - &wires {show_name: false, show_wirecount: false, show_wirenumbers: false}

connectors:
  Pi:
    <<: *part
    type: name, pin number
    pins: [
      20, 17, 5, 3,
      32, 6,
    ]
    pinlabels: [
      GND, 3V3, GPIO3, GPIO2,
      GPIO12, GND,
    ]
  OLED:
    <<: *part
    type: SSD1306
    pins: [GND, VCC, SCL, SDA]
  Resistor:  # On rows that the big button leaves free, away from its fuse's 5 V.
    <<: *part
    type: breadboard rows
    pins: [4, 8, 12]
    notes: |-
      1 kΩ from 4 to 8
  Buzzer:
    <<: *part
    type: passive piezo
    pins: [S, GND]

cables:
  oled_wires: {<<: *wires, colors: [BK, OG, YE, GN]}
  resistor_wires: {<<: *wires, colors: [BU, BK]}
  buzzer_wires: {<<: *wires, colors: [BU, BK]}

connections:
  - - Pi: [20, 17, 5, 3]
    - oled_wires: [1-4]
    - OLED: [GND, VCC, SCL, SDA]
  - - Pi: [32, 6]
    - resistor_wires: [1-2]
    - Resistor: [4, 12]
  - - Resistor: [8, 12]
    - buzzer_wires: [1-2]
    - Buzzer: [S, GND]

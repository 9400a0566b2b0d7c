"""Checks the Pico remote."""

from companion.doctor.findings import Checkup, Findings, fault, fine, note
from companion.inputs.pico_ports import find_pico, micropython_ports


def check_pico(checkup: Checkup) -> Findings:
    if checkup.box_is_running and not checkup.serial and (ports := micropython_ports()):
        yield note(f"{', '.join(ports)} is plugged in, and was left to the running box")
        return
    port, troubles = find_pico(checkup.serial)
    if port:
        yield fine(f"answers on {port}")
    elif not troubles:
        yield note("none is plugged in", "If one is, try another lead: some carry only power.")
    for port, trouble in troubles.items():
        yield fault(f"{port} {trouble}", "")

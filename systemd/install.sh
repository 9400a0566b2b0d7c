#!/usr/bin/env bash
# Makes a Raspberry Pi OS Lite card into the box. See docs/appliance.md.
set -euo pipefail
umask 022
PATH=$PATH:/usr/sbin:/sbin

here=$(dirname "$(readlink -f "$0")")
venv=/opt/companion
data=/var/lib/companion
units=/usr/local/lib/systemd/system
packages=(
  python3-venv python3-evdev alsa-utils espeak-ng sox kbd
  fontconfig fonts-noto-core fonts-wqy-microhei fonts-symbola
  network-manager wpasupplicant dnsmasq-base iw rfkill wireless-regdb
)
modules="companion.commands.run, companion.commands.doctor, companion.inputs.gpiod_pins, evdev, serial"
modules+=", companion.page.routes.index"
# Each is a file beside this script, and where it goes.
files=(
  "companion.sh /usr/local/bin/companion"
  "companion.service $units/companion.service"
  "companion-console.service $units/companion-console.service"
  "companion-power-off.path $units/companion-power-off.path"
  "companion-power-off.service $units/companion-power-off.service"
  "companion-page.socket $units/companion-page.socket"
  "companion-page@.service $units/companion-page@.service"
  "companion-sight.socket $units/companion-sight.socket"
  "companion-sight@.service $units/companion-sight@.service"
  "companion-hotspot.socket $units/companion-hotspot.socket"
  "companion-hotspot@.service $units/companion-hotspot@.service"
  "no-network-wait.conf $units/NetworkManager-wait-online.service.d/companion.conf"
  "no-network-wait.conf $units/systemd-networkd-wait-online.service.d/companion.conf"
  "companion.rules /etc/udev/rules.d/70-companion.rules"
  "oled.conf /etc/modprobe.d/companion.conf"
)

usage() {
  cat <<'END'
usage: sudo systemd/install.sh [OPTION]...

Installs or upgrades Tabletop Companion. A part that is not named keeps its earlier lines.

  --panel ili9341|ssd1306|none   the small screen, for config.txt
  --amplifier max98357a|none     the I2S amplifier, for config.txt
  --camera                       the libraries for a camera, a phone as one, or one photo
  --dry-run                      show the changes, and make none
  --uninstall                    remove the program, and keep the family's data
END
}

refuse() {
  echo "install.sh: $*" >&2
  exit 2
}

run() {
  echo "+ $*"
  $dry_run || "$@"
}

# Whether this system is running. In a chroot, the services and devices are the outer computer's.
is_booted() {
  [ -d /run/systemd/system ] && ! systemd-detect-virt --quiet --chroot
}

read_options() {
  dry_run=false uninstall=false camera=false parts=()
  while (($#)); do
    case $1 in
      --panel | --amplifier)
        (($# > 1)) || refuse "$1 needs a model; see --help."
        parts+=("$1=$2")
        shift
        ;;
      --panel=* | --amplifier=*) parts+=("$1") ;;
      --camera) camera=true ;;
      --dry-run) dry_run=true ;;
      --uninstall) uninstall=true ;;
      -h | --help) usage && exit ;;
      *) refuse "${1@Q} is not an option; see --help." ;;
    esac
    shift
  done
  if $uninstall; then
    ((${#parts[@]} == 0)) || refuse "--uninstall takes no --panel or --amplifier."
    ! $camera || refuse "--uninstall takes no --camera."
    parts=(--panel=none --amplifier=none)
  fi
}

# Refuses a 32-bit system. It does not ask uname: a 32-bit system may run on a 64-bit kernel.
check_architecture() {
  local architecture
  architecture=$(dpkg --print-architecture 2>/dev/null) ||
    refuse "this needs Raspberry Pi OS Lite (64-bit), or another Debian system."
  [[ $architecture == arm64 || $architecture == amd64 ]] ||
    refuse "this system is $architecture, for which the box's libraries have no ready-made builds." \
      "Write Raspberry Pi OS Lite (64-bit) to the card. It runs on a Pi Zero 2, 3, 4 or 5."
}

# Everything that can be refused is refused before the first change.
check() {
  $dry_run || ((EUID == 0)) || refuse "this needs root: run it with sudo, or add --dry-run."
  $uninstall || check_architecture
  python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
    refuse "this needs Python 3.11 or later: use Raspberry Pi OS Bookworm or Trixie."
  config=/boot/firmware/config.txt
  [ -e $config ] || config=/boot/config.txt
  [ -e $config ] || config=/dev/null
  config_change=$(python3 "$here/boot_config.py" --dry-run $config "${parts[@]}")
  if [ $config = /dev/null ] && [ -n "$config_change" ] && ! $dry_run; then
    refuse "there is no /boot/firmware/config.txt. Mount the boot partition, or name no parts."
  fi
}

edit_config() {
  [ -n "$config_change" ] || return 0
  if $dry_run; then
    echo "$config_change"
  else
    python3 "$here/boot_config.py" $config "${parts[@]}"
  fi
}

install_program() {
  local apt=(apt-get -q -y -o DPkg::Lock::Timeout=600)
  local extras=
  export DEBIAN_FRONTEND=noninteractive
  # An upgrade keeps the camera's libraries up to date, whether or not they are named again.
  if $camera || compgen -G "$venv/lib/*/site-packages/cv2" >/dev/null; then
    extras="[camera]" modules+=", companion.sight.__main__"
  fi
  run "${apt[@]}" update
  # Upgrading wpasupplicant has cut Pis off their Wi-Fi in mid-install (raspberrypi/linux, 7634).
  run "${apt[@]}" install --no-upgrade --no-install-recommends "${packages[@]}"
  run /usr/bin/python3 -m venv --system-site-packages $venv
  # The service cannot write byte code, and would compile every module at every start.
  # Only wheels: a Pi Zero 2 has too little memory to build a library.
  run $venv/bin/python -I -m pip install --quiet --no-input --no-cache-dir --compile \
    --only-binary :all: "${here%/*}$extras"
  # The box plays on without a part whose library is broken, so nothing else would tell.
  run $venv/bin/python -I -c "import $modules"
}

make_user() {
  local group parent
  for group in audio dialout gpio input video companion; do
    getent group $group >/dev/null || run groupadd --system $group
  done
  getent passwd companion >/dev/null ||
    run useradd --system --gid companion --home-dir /nonexistent --shell /usr/sbin/nologin companion
  run install -d -o companion -g companion -m 2775 $data $data/wheels $data/recordings
  # Data that root has copied back from a backup becomes the service's again.
  run chown -R companion:companion $data
  run chmod -R g+rwX $data
  run find $data -type d -exec chmod g+s {} +
  parent=$(id -nu "${SUDO_USER:-1000}" 2>/dev/null) || parent=root
  [ "$parent" = root ] || run usermod --append --groups companion "$parent"
}

install_all() {
  local entry mode
  install_program
  make_user
  for entry in "${files[@]}"; do
    if [[ $entry == *.sh\ * ]]; then mode=755; else mode=644; fi
    run install -D -m $mode "$here/${entry% *}" "${entry#* }"
  done
  [ ! -e /boot/firmware/config.txt ] || run mkdir -p /boot/firmware/companion/wheels
  edit_config
  run systemctl --quiet enable companion.service
  run sync
  $dry_run || echo "Installed. Check the parts with: companion doctor"
  $dry_run || [ -z "$config_change" ] || echo "config.txt has changed, so first: sudo reboot"
  if is_booted; then
    echo "The box takes the screen and keyboard. Ctrl+Alt+F1, twice, brings the console back."
    run udevadm control --reload
    run udevadm trigger --subsystem-match=gpio --subsystem-match=tty
    run systemctl daemon-reload
    run systemctl restart companion-console.service companion.service
  fi
}

# The user stays, so that the family's files keep their owner.
uninstall_all() {
  if [ -e $units/companion.service ]; then
    if is_booted; then
      run systemctl stop companion.service companion-console.service companion-power-off.path
      run systemctl stop companion-page.socket companion-sight.socket companion-hotspot.socket || true
      run timeout 5 chvt 1 || true
    fi
    run systemctl --quiet disable companion.service
  fi
  run rm -f "${files[@]#* }"
  run rm -rf $venv /var/lib/companion-hotspot
  edit_config
  if is_booted; then run systemctl daemon-reload; fi
  run sync
  $dry_run || echo "Uninstalled. The family's data is still in $data and /boot/firmware/companion."
}

read_options "$@"
check
trap 'echo "install.sh: a step failed; mend what it says above, then run this again." >&2' EXIT
if $uninstall; then uninstall_all; else install_all; fi
trap - EXIT
if $dry_run; then echo "That was a dry run: nothing has changed."; fi

#!/bin/sh
# Double-click this file to start speedstats. It finds any Python that can run tools/starting/start.py,
# which chooses the best one and does the rest.
cd "$(dirname "$0")" || exit 1

# A file manager on Linux gives no window, in which the set-up or a problem could be seen.
if [ ! -t 0 ] && [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ] && [ -z "$SPEEDSTATS_HAS_WINDOW" ]; then
  export SPEEDSTATS_HAS_WINDOW=1
  for terminal in "gnome-terminal --" "ptyxis --" "konsole -e" "xfce4-terminal -x" "x-terminal-emulator -e" "xterm -e"; do
    command -v "${terminal% *}" >/dev/null && exec $terminal "$PWD/${0##*/}" "$@"
  done
fi

fail() {
  printf '\nPress Enter to close. 按回车键关闭。\n'
  read -r _
  exit 1
}

IFS=:
for folder in $PATH; do
  for python in "$folder"/python3 "$folder"/python3.?? "$folder"/python3.??t "$folder"/python; do
    # Apple's own is too old, or only an offer to install Xcode.
    [ "$python" = /usr/bin/python3 ] && [ "$(uname)" = Darwin ] && continue
    if "$python" -c "import sys; sys.exit(not sys.version_info >= (3, 11))" >/dev/null 2>&1; then
      "$python" tools/starting/start.py "$@" || fail
      exit 0
    fi
  done
done
cat tools/starting/no_python.txt
fail

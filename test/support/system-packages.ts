import { existsSync } from "node:fs";
import which from "which";

/** The Debian packages that suites need, each with a program or file that shows it is installed. */
export const PACKAGES = {
  "adwaita-qt": "/usr/lib/x86_64-linux-gnu/qt5/plugins/styles/adwaita.so",
  "at-spi2-core": "/usr/libexec/at-spi-bus-launcher",
  binutils: "objdump",
  bubblewrap: "bwrap",
  chromium: "chromium",
  "cmake-qt-gui": "cmake-gui",
  dbus: "dbus-daemon",
  "fonts-dejavu-core": "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
  "fonts-noto-cjk": "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
  "g++": "g++",
  "gir1.2-gtk-3.0": "/usr/lib/x86_64-linux-gnu/girepository-1.0/Gtk-3.0.typelib",
  git: "git",
  "libreoffice-calc": "/usr/lib/libreoffice/program/scalc",
  "libreoffice-gtk3": "/usr/lib/libreoffice/program/libvclplug_gtk3lo.so",
  "libwine-dev": "/usr/include/wine/wine/windows/windows.h",
  libxkbcommon0: "/usr/lib/x86_64-linux-gnu/libxkbcommon.so.0",
  libxres1: "/usr/lib/x86_64-linux-gnu/libXRes.so.1",
  "libglib2.0-bin": "gio",
  "libnotify-bin": "notify-send",
  make: "make",
  mousepad: "mousepad",
  openbox: "openbox",
  openssl: "openssl",
  postgresql: "/usr/bin/pg_ctlcluster",
  procps: "ps",
  python3: "/usr/bin/python3",
  "python3-gi": "/usr/lib/python3/dist-packages/gi",
  "python3-pyqt5": "/usr/lib/python3/dist-packages/PyQt5/QtWidgets.abi3.so",
  "python3-tk": "/usr/lib/python3.11/tkinter",
  tmux: "tmux",
  wine64: "/usr/lib/wine/wine64",
  wmctrl: "wmctrl",
  "x11-utils": "xprop",
  "x11-xkb-utils": "setxkbmap",
  xdotool: "xdotool",
  xvfb: "Xvfb",
  zenity: "zenity",
};

/** What suites need that Debian does not have, and so `npm test` does not install. */
const OTHERS = { micromamba: "micromamba" };

export function missingPackages(names = Object.keys(PACKAGES)) {
  return names.filter((name) => {
    const sign = PACKAGES[name] ?? OTHERS[name];
    if (!sign) throw new Error(`Add the package ${name} to test/support/system-packages.ts`);
    return !(sign.startsWith("/") ? existsSync(sign) : which.sync(sign, { nothrow: true }));
  });
}

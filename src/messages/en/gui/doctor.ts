export interface Screen {
  width: number;
  height: number;
  percent: number;
}

/** What `deskhand doctor` says about the desktop. */
export const doctor = {
  "gui.desktop_optional": () => "Only the gui tools and flows need a desktop.",
  "gui.desktop_state": ({ state }: { state: "locked" | "disconnected" }) => `The desktop is ${state}.`,
  "gui.fix_sign_in": () => "Sign in at the screen, and keep a remote session open.",
  "gui.screens": ({ screens }: { screens: Screen[] }) =>
    screens.map(({ width, height, percent }) => `${width}×${height} at ${percent} %`).join(", "),
  "gui.screens_blank": ({ detail }: { detail: string }) => `${detail}, but the capture is blank.`,
  "gui.fix_wake_screen": () => "Wake the screen, and do not minimize a remote desktop.",
  "gui.tree_untried": () => "No window is open to try it on",
  "gui.tree_offered": () => "Windows offer a tree",
  "gui.tree_missing": () => "No open window offers a tree, so they will be read from pixels.",
  "gui.fix_install_atspi": () => "Install at-spi2-core, and let Deskhand launch the program.",
  "gui.other_host_stopped": () => "The failsafe has stopped another MCP host.",
  "gui.whitelist_empty": () => "The whitelist is empty, so no program can be worked.",
  "gui.guards_in_force": ({ whitelist, confirm }: { whitelist: string[]; confirm: boolean }) =>
    `Whitelist: ${whitelist.join(", ")}. Confirmation is ${confirm ? "on" : "off"}`,
};

/** The background process, the pet, its tray icon and its notifications. */
export const background = {
  "board.open_address": () => 'Open that address in a browser. "deskhand daemon stop" closes the board.',
  "board.daemon_running": ({ pid, stays, url }: { pid: number; stays: boolean; url: string }) =>
    `Running as pid ${pid}, ${stays ? "until it is stopped" : "while it has jobs, a pet or viewers"}.\nBoard: ${url}`,
  "board.daemon_not_running": () => "Not running.",
  "board.daemon_stopped": ({ wasRunning }: { wasRunning: boolean }) =>
    wasRunning ? "Stopped." : "The background process is not running.",
  "board.daemon_installed": ({ place }: { place: string }) => `It will start when you log on (${place}).`,
  "board.daemon_uninstalled": ({ wasInstalled }: { wasInstalled: boolean }) =>
    wasInstalled ? "It no longer starts at log-on." : "It was not set to start at log-on.",

  "board.pet_shown": () => 'The pet is on the desktop. "deskhand pet hide" sends it away.',
  "board.pet_hidden": () => "The pet is hidden.",
  "board.caption_approval": ({ text }: { text: string }) => `Waiting for your approval: ${text}`,
  "board.caption_blocked": ({ title, text }: { title: string; text: string }) => `${title} is blocked: ${text}`,
  "board.caption_last_done": ({ title }: { title: string }) => `Last done: ${title}`,
  "board.caption_asleep": () => "Nothing in progress",
  "board.needs_title": () => "Deskhand needs you",
  "board.needs_more": ({ text, count }: { text: string; count: number }) => `${text} (and ${count} more)`,

  "board.tray_tip": ({ caption }: { caption: string }) => `Deskhand: ${caption}`,
  // Windows takes the letter after & as the item's key.
  "board.tray_open": () => "&Open the board",
  "board.tray_show": () => "&Show the pet",
  "board.tray_hide": () => "&Hide the pet",
  "board.tray_quit": () => "&Quit",
};

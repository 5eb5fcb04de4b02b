export const windows = {
  "windows.file_held": ({ path }: { path: string }) =>
    `Another program has ${path} open, so it is as it was. Close it there, and try again.`,
  "windows.other_program_showed": ({ file, names }: { file: string; names: string[] }) =>
    `${file} ended without a window of its own, and windows of these appeared: ${names.join(", ")}. If one is the program meant, it must be in gui.whitelist. Then focus it.`,
  "windows.notice_footer": ({ waiting }: { waiting: number }) =>
    waiting > 0 ? `Click for the next one. ${waiting} more to come.` : "Click to dismiss.",
  "windows.smart_app_control_on": () =>
    "Smart App Control is on. It blocks the unsigned libraries that Deskhand needs for commands, searches and the desktop.",
  "windows.smart_app_control_evaluating": () =>
    "Smart App Control is in evaluation mode. If Windows turns it on, it will block Deskhand's unsigned libraries.",
  "windows.smart_app_control_fix": () =>
    'Use a folder build in which every .exe, .dll and .node file is signed, or turn it off in Windows Security, under "App & browser control".',
};

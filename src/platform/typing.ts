/**
 * The default pause after each character that is typed on Windows. Programs that take text through the Text Services
 * Framework, as Notepad does in Windows 11, are reported to garble it at up to 20 ms.
 */
export const TYPING_MS = 25;

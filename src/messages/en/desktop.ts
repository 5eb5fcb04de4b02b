/** The display, input devices and pictures: src/desktop and src/vision. */
export const desktop = {
  "desktop.wayland": () =>
    "This is a Wayland session, where no program may see or work another's windows. " +
    "Log in to an X11 session, or run the program and Deskhand on an X server of their own, such as Xvfb or Xephyr.",
  "desktop.cannot_listen": ({ cause }: { cause: string }) => `The mouse and keyboard cannot be recorded. ${cause}`,
  "desktop.no_record": ({ display }: { display: string }) => `The X server ${display} lacks the RECORD extension.`,
  "desktop.no_hook": ({ error }: { error: number }) => `Windows refused to report the input (error ${error}).`,
  "desktop.no_xtest": ({ display }: { display: string }) =>
    `The display ${display} takes no input from programs: turn on its XTEST extension.`,
  "desktop.no_display": () => "There is no desktop: DISPLAY is not set. Set it, or use xvfb-run.",
  "desktop.cannot_connect": ({ display }: { display: string }) =>
    `Cannot connect to the display ${display}. Check DISPLAY and XAUTHORITY.`,
  "desktop.disconnected": ({ display }: { display: string }) => `The desktop is disconnected: ${display} has gone.`,
  "desktop.key_taken": ({ key }: { key: string }) =>
    `Cannot ask on the screen: another program has taken the key ${key}.`,
  "desktop.capture_refused": () => "The display refused a capture: it is disconnected, or its size is changing.",
  "desktop.colour_depth": ({ bits }: { bits: number }) =>
    `The display has ${bits}-bit colour. Set it to 24-bit colour.`,
  "desktop.no_spare_key": () => "The keyboard layout lacks this character, and has no spare key to put it on.",
  "desktop.clipboard_not_restored": () =>
    "A field was read by copying it, and another program then held the clipboard, so what was on it could not be put back.",
  "desktop.keyboard_taken": () => "Another program took the keyboard.",
  "desktop.no_key_for": ({ key }: { key: string }) => `There is no key for ${JSON.stringify(key)}.`,
  "desktop.no_layout": () => "The display does not tell its keyboard layout.",
  "desktop.library_missing": ({ file, debian }: { file: string; debian: string }) =>
    `The desktop tools need ${file}. Install it: on Debian and Ubuntu the package is ${debian}.`,
  "desktop.mouse_grabbed": () => "Another program holds the mouse, as an open menu does. Close it and try again.",
  "desktop.program_not_reading": () => "The program has stopped reading the keyboard, so typing broke off.",
  "desktop.screen_refused": () =>
    "Windows refuses to show the screen. The desktop is locked, or its remote window is minimized.",
  "desktop.input_refused": ({ error }: { error: number }) =>
    `Windows refused the input (error ${error}). The desktop may be locked or disconnected.`,
  "desktop.no_key_named": ({ name }: { name: string }) => `There is no key named ${name}.`,
  "desktop.untypable": ({ character }: { character: string }) =>
    `The control character ${JSON.stringify(character)} cannot be typed.`,
  "desktop.hot_keys_taken": () => "Cannot ask on the screen: another program has taken Enter, Esc or A as a hot key.",
  "desktop.template_too_small": ({ width, height }: { width: number; height: number }) =>
    `The template is only ${width}×${height} pixels. Cut a larger one.`,
  "desktop.template_featureless": () =>
    "The template is featureless: one flat colour, or transparent. Cut one with an icon or text in it.",
  "desktop.picture_format": ({ format }: { format: string }) => `it is ${format}`,
  "desktop.picture_newer": () => "a newer Deskhand saved it",
  "desktop.picture_scale_damaged": () => "its display scale is damaged",
  "desktop.no_picture": ({ path }: { path: string }) => `There is no picture at ${path}.`,
  "desktop.picture_unreadable": ({ path, cause }: { path: string; cause: string }) =>
    `${path} cannot be read: ${cause}`,
  "desktop.ocr_language_missing": ({ language }: { language: string }) => `Tesseract could not load ${language}.`,
  "desktop.picture_undecodable": ({ path, cause, megapixels }: { path?: string; cause: string; megapixels: number }) =>
    `${path ?? "The picture"} cannot be read (${cause.split("\n")[0]}). Use a PNG or JPEG of at most ${megapixels} megapixels.`,
};

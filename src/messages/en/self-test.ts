import { plural } from "../words.ts";

type Point = { x: number; y: number };
type OfShell = { shell: string };

/** `doctor --self-test`. Each claim has its name, then the evidence for which it passes, then its other reasons. */
export const selfTest = {
  "self_test.out_alone": () => "--out goes only with --self-test.",
  "self_test.bad_out": ({ path }: { path: string }) =>
    `The page cannot be written to ${path}. Give --out the name of a file in a folder that exists.`,
  "self_test.title": () => "Deskhand self-test",
  "self_test.starting": () =>
    "Deskhand is testing this PC. Leave the mouse and keyboard alone while its window is open. Ctrl+C stops it.",
  "self_test.hands_off": () =>
    "Leave the mouse and keyboard alone until this closes. Closing it ends the desktop tests.",
  "self_test.passed": () => "passed",
  "self_test.failed": () => "FAILED",
  "self_test.not_tried": () => "not tried",
  "self_test.line": ({ claim, reason }: { claim: string; reason: string }) => `${claim}: ${reason}`,
  "self_test.summary": (total: { passed: number; failed: number; notTried: number; seconds: number }) =>
    `${total.passed} passed, ${total.failed} failed and ${total.notTried} not tried, in ${total.seconds} s.`,
  "self_test.too_slow": ({ seconds }: { seconds: number }) => `It had not finished after ${seconds} s.`,
  "self_test.unexpected": ({ cause }: { cause: string }) => `It ended in an error: ${cause}`,
  "self_test.only_on_windows": () => "Only Windows has this.",

  "self_test.page_written": ({ path }: { path: string }) => `The results are in ${path}.`,
  "self_test.page_not_written": ({ path, cause }: { path: string; cause: string }) =>
    `The page could not be written to ${path}: ${cause}`,
  "self_test.about_deskhand": ({ deskhand, isExecutable }: { deskhand: string; isExecutable: boolean }) =>
    isExecutable ? `This is the executable of Deskhand ${deskhand}.` : `This is Deskhand ${deskhand}, run by Node.`,
  "self_test.about_system": ({ system, wine, locale }: { system: string; wine?: string; locale: string }) =>
    wine
      ? `It ran under Wine ${wine}, not on Windows, with the locale ${locale}.`
      : `It ran on ${system}, with the locale ${locale}.`,
  "self_test.about_time": ({ time }: { time: string }) => `It started at ${time} UTC.`,
  "self_test.column_result": () => "Result",
  "self_test.column_claim": () => "Claim",
  "self_test.column_reason": () => "Reason",
  "self_test.column_seconds": () => "Seconds",
  "self_test.page_note": () =>
    "This page has no picture and names no other window. Keys and the path of your own folder are taken out of it.",

  "self_test.window": () => "A window of its own",
  "self_test.window_passed": () => "It was listed with its title and program, and took the keyboard.",
  "self_test.mouse_held": () => "Another run of Deskhand is using the mouse. Try again when it has ended.",
  "self_test.needs_window": () => "It needs the window, which could not be opened.",
  "self_test.no_monitor": () => "The system lists no monitor.",
  "self_test.window_not_listed": () => "The window is not among those that Deskhand finds on its monitor.",
  "self_test.wrong_title": ({ title }: { title: string }) => `The window's title was read as "${title}".`,
  "self_test.window_closed": () => "You closed the window.",
  "self_test.window_ended": ({ said }: { said: string }) => `The window's process ended. It said: "${said}"`,
  "self_test.stopped": () => "You stopped the desktop tests, by putting the pointer in the corner.",
  "self_test.covered": () => "Another window lay over the test's own, and was left alone. Move it, and try again.",
  "self_test.no_keyboard": () => "The window did not have the keyboard, so no key was sent.",

  "self_test.capture": ({ number }: { number: number }) => `Capture on monitor ${number}`,
  "self_test.capture_passed": ({ width, height, percent }: { width: number; height: number; percent: number }) =>
    `A test card came back pixel for pixel, on ${width}×${height} at ${percent} %.`,
  "self_test.capture_differs": ({ wrong }: { wrong: number }) =>
    `The capture differs from the test card in ${plural(wrong, "pixel")}.`,
  "self_test.click": ({ number }: { number: number }) => `Clicks on monitor ${number}`,
  "self_test.click_passed": ({ count, percent }: { count: number; percent: number }) =>
    `The window felt ${count} clicks, each on the very pixel, at ${percent} %.`,
  "self_test.wrong_scale": ({ percent, told }: { percent: number; told: number }) =>
    `Deskhand takes the monitor's scale for ${percent} %, but a window on it is at ${told} %.`,
  "self_test.click_lost": () => "A click did not reach the window.",
  "self_test.click_missed": ({ aim, landed }: { aim: Point; landed: Point }) =>
    `The pointer was sent to ${aim.x}, ${aim.y} and came to ${landed.x}, ${landed.y}.`,

  "self_test.typing_english": () => "Typing English",
  "self_test.typing_chinese": () => "Typing Chinese",
  "self_test.typing_passed": ({ count }: { count: number }) => `All ${count} characters arrived as they were typed.`,
  "self_test.typed_wrong": ({ typed, arrived }: { typed: string; arrived: string }) =>
    `"${typed}" arrived as "${arrived}".`,
  "self_test.failsafe": () => "The failsafe",
  "self_test.failsafe_passed": () => "The pointer in the top-left corner stopped the run, and a held key was let go.",
  "self_test.key_not_held": () => "Shift was pressed, and the system does not show it as held.",
  "self_test.not_stopped": () => "The pointer went to the top-left corner, and the run was not stopped.",
  "self_test.key_still_held": () => "The run was stopped, but Shift stayed down.",

  "self_test.tree": ({ reader }: { reader: string }) => `Reading through ${reader}`,
  "self_test.tree_passed": () => "Two labels, a field's text and a check box's state were read, each in its place.",
  "self_test.no_accessibility_bus": () =>
    "This desktop has no accessibility bus. It needs at-spi2-core and a D-Bus session.",
  "self_test.wine_has_no_uia": () => "This is Wine, whose UI Automation does not describe Windows' standard controls.",
  "self_test.no_tree": () => "Nothing of the window was read.",
  "self_test.control_missing": ({ wanted }: { wanted: string }) => `The control ${wanted} was not found in its place.`,
  "self_test.control_misread": ({ wanted, read }: { wanted: string; read: string }) =>
    `The control ${wanted} was read as ${read}.`,
  "self_test.ocr_english": () => "OCR of English",
  "self_test.ocr_chinese": () => "OCR of Chinese",
  "self_test.ocr_passed": ({ text }: { text: string }) => `"${text}" was read from the screen.`,
  "self_test.text_misread": ({ text, read }: { text: string; read: string }) => `"${text}" was read as "${read}".`,
  "self_test.no_chinese_font": () => "No font with Chinese characters was found.",
  "self_test.no_capture_to_read": () => "The capture is wrong, and might show another window, so it was not read.",

  "self_test.pet": () => "The pet",
  "self_test.pet_passed": () => "It showed with the window visible around it, and a click went through it.",
  "self_test.pet_differs": ({ wrong }: { wrong: number }) =>
    `The screen differs from the pet's picture in ${plural(wrong, "pixel")}.`,
  "self_test.pet_takes_clicks": () => "A click on the pet would not reach the window under it.",
  "self_test.tray": () => "The tray icon",
  "self_test.tray_passed": () => "The taskbar took the icon, and knew it afterwards.",
  "self_test.no_tray_icon": () => "The taskbar does not have the icon.",
  "self_test.notification": () => "A notification",
  "self_test.notification_body": () => "This is a test. There is nothing to do.",
  "self_test.notification_passed": () => "The system took it, and a new window appeared.",
  "self_test.notification_unseen": () =>
    "The system took it, but no new window appeared, so it cannot be told whether it showed. Do Not Disturb may be on.",
  "self_test.no_notification_service": () => "This desktop has no notification service, or no notify-send.",

  "self_test.shell": ({ shell }: OfShell) => `Commands in ${shell}`,
  "self_test.no_such_shell": ({ shell }: OfShell) => `${shell} was not found on this PC.`,
  "self_test.output": ({ shell }: OfShell) => `Output in ${shell}`,
  "self_test.output_passed": () => "The output and the errors of a failing command arrived.",
  "self_test.output_and_table_passed": () => "The output, the errors and the table of a failing command arrived.",
  "self_test.encoding": ({ shell }: OfShell) => `Encodings in ${shell}`,
  "self_test.encoding_passed": ({ legacy }: { legacy: string }) =>
    `The shell's own Chinese arrived, and a program's text in UTF-8, UTF-16 and ${legacy}.`,
  "self_test.exit_codes": ({ shell }: OfShell) => `Exit codes in ${shell}`,
  "self_test.exit_codes_passed": () => "A success, a program's own code and the code of exit were each told exactly.",
  "self_test.wrong_exit_code": ({ code, said }: { code: number; said: string }) =>
    `A command that exits with ${code} was reported as: "${said}"`,
  "self_test.call_failed": ({ said }: { said: string }) => `The tool failed, and said: "${said}"`,
  "self_test.text_missing": ({ missing, said }: { missing: string; said: string }) =>
    `"${missing}" is missing from what arrived: "${said}"`,

  "self_test.interactive": () => "An interactive command",
  "self_test.interactive_passed": () => "A program on a terminal showed its prompt, and answered a line with Chinese.",
  "self_test.interactive_passed_in_wine": () =>
    "A program showed its prompt, and answered a line with Chinese. Under Wine, cmd had to join it to the terminal.",
  "self_test.did_not_wait": ({ said }: { said: string }) =>
    `The program did not wait for input. The tool said: "${said}"`,
  "self_test.kill": () => "Killing a process tree",
  "self_test.kill_passed": ({ count }: { count: number }) =>
    `Stopping a command ended all ${count} of its processes, an orphan among them.`,
  "self_test.tree_did_not_start": () => "The processes that were to be ended did not all start.",
  "self_test.survivors": ({ alive, count }: { alive: number; count: number }) =>
    `${alive} of the command's ${count} processes went on after it was stopped.`,
  "self_test.cmd_server": () => "A server in a .cmd file",
  "self_test.cmd_server_passed": ({ count }: { count: number }) => `It started, and listed ${plural(count, "tool")}.`,

  "self_test.long_path": () => "A long path",
  "self_test.chinese_path": () => "A Chinese path",
  "self_test.path_passed": ({ length }: { length: number }) =>
    `A file was written, read, edited and searched, at a path of ${length} characters.`,
  "self_test.wine_has_no_long_paths": () => "This is Wine, which cannot resolve a path that long.",
  "self_test.file_missing": () => "The tool reported success, but the file is not on the disk.",
  "self_test.file_differs": ({ wanted, found }: { wanted: string; found: string }) =>
    `The file should hold "${wanted}", and holds "${found}".`,
  "self_test.held_file": () => "A file held open",
  "self_test.held_file_passed": () => "It was edited while another process had it open.",
  "self_test.held_and_locked_file_passed": () =>
    "It was edited while another process had it open. Once locked, it was left whole, and the reason was given.",
  "self_test.lock_not_reported": ({ said }: { said: string }) =>
    `Writing to a locked file should be refused for that reason. The tool said: "${said}"`,
  "self_test.cannot_hold": ({ error }: { error: number }) => `The test could not open its own file (error ${error}).`,
};

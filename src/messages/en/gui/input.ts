import { quote, type WindowName, windowName } from "./phrases.ts";
/** Why a key or a click was not sent. */
export const input = {
  "gui.drag_covered": ({ cover }: { cover: WindowName }) =>
    `${windowName(cover)} came over the end of the drag, so it was taken back.`,
  "gui.target_covered": ({ cover }: { cover: WindowName }) =>
    `${windowName(cover)} came over the target, so it was not touched.`,
  "gui.keyboard_taken": ({ holder, typed }: { holder: WindowName; typed: number }) =>
    `${windowName(holder)} took the keyboard; ${typed > 0 ? `${typed} characters had been typed` : "nothing was typed"}.`,
  "gui.keyboard_elsewhere": ({
    holder,
    keys,
    characters,
  }: {
    holder: WindowName;
    keys?: number;
    characters?: number;
  }) => {
    const start = `${windowName(holder)} has the keyboard`;
    if (keys) return `${start}; ${keys} of the keys had been pressed.`;
    return characters ? `${start}; ${characters} characters had been typed.` : `${start}; no key was pressed.`;
  },
  "gui.spot_in_corner": () => "That spot is the failsafe's corner. Move the window.",
  "gui.mouse_moved": () => "Somebody moved the mouse, so no button was pressed.",
  "gui.key_count": ({ max }: { max: number }) => `Give from 1 to ${max} keys.`,
  "gui.chord_holds_key": ({ chord }: { chord: string }) => `In ${quote(chord)}, only Ctrl, Shift and Alt can be held.`,
  "gui.system_chord": ({ chord }: { chord: string }) =>
    `${chord} goes to the system and not to the program, so it is never pressed.`,
  "gui.not_a_modifier": () => "Only Ctrl, Shift and Alt can be held.",
  "gui.unknown_key": ({ name, known }: { name: string; known: string[] }) =>
    `There is no key ${quote(name)}. A key is one character, or: ${known.join(", ")}, F1 to F24. Text goes in with type.`,
};

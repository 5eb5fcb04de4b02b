import type { log as english } from "../../en/gui/log.ts";
import type { Translated } from "../../languages.ts";
import { duration, ended, joined, nameOf, spaced } from "../words.ts";
import { action, awaited as clause, press } from "./notation.ts";
import { condition, element } from "./targets.ts";

export const log: Translated<typeof english> = {
  "gui.action": ({ notation }) => action(notation),
  "gui.wait": ({ awaited }) => spaced`等待${clause(awaited)}`,
  "gui.waiting_for": ({ awaited }) => spaced`正在等待${clause(awaited)}`,
  "gui.status": ({ status }) => nameOf(status),
  "gui.with_note": ({ earlier, next }) => ended(earlier) + next,
  "gui.press": ({ what, element, window }) => joined(press(what, element), window && `（窗口“${window}”）`),
  "gui.type_whole_text": ({ text, into }) => joined(into && spaced`在${element(into)}中`, `输入“${text}”`),
  "gui.set_whole_text": ({ target, text }) => spaced`把${element(target)}设为“${text}”`,
  "gui.expectation": ({ wanted, seconds, failOn }) =>
    joined(
      condition(wanted),
      seconds !== undefined && `，最多等待 ${duration(seconds)}`,
      failOn && spaced`；一旦${condition(failOn)}，立即判为失败`,
    ),
};

// What the chaos run asks for, and what the desk's record must then show.
import { twinOf, valueFrom } from "../../vision/values.ts";

const FIELDS = { Customer: "name", Code: "code", Amount: "number" };
const LISTS = {
  Insured: ["Unknown", "No", "Yes"],
  Country:
    "Argentina Australia Austria Brazil Chile China Finland Iceland India Indonesia Ireland Italy Japan Poland Spain Vietnam".split(
      " ",
    ),
};
const COLUMNS = ["City", "Note", "Total"];
const NOTES = ["brass", "zinc", "paid", "open", "steel", "on hold", "sent", "copper"];

/** The tricks that can meet each kind of move, by the moments at which they can strike. */
const ANY = {
  dialog: ["now", "hover", "press"],
  slow: ["hover", "press"],
  move: ["now", "hover", "press"],
  focus: ["now", "hover", "press"],
  drop: ["press"],
};
const TYPING = Object.fromEntries(Object.entries(ANY).map(([name, moments]) => [name, [...moments, "key"]]));
const LOOKING = { move: ["now"], focus: ["now"], slow: ["now"], dialog: ["now"] };
const MANGLING = { mangle: ["always"] };

/**
 * A move has an `action` for the hands and the `tricks` that suit it. `mayPress` names what may be pressed and changed.
 * `isDone` judges by the desk's state afterwards, and `value` is what a read must give.
 */
export function chooseMove(random, state) {
  const weighted = Object.entries(MOVES).flatMap(([kind, [weight]]) => Array(weight).fill(kind));
  const kind = random.pick(weighted);
  return { kind, ...MOVES[kind][1](random, state) };
}

function someCell(random, { rows }) {
  const row = random.pick(rows);
  const column = random.pick(["Note", "Total", "Total"]);
  const index = COLUMNS.indexOf(column);
  return {
    target: { row: row[0], column },
    name: `${row[0]},${column}`,
    textIn: (state) => state.rows.find(([city]) => city === row[0])[index],
  };
}

const MOVES = {
  replace: [
    20,
    (random) => {
      const near = random.pick(Object.keys(FIELDS));
      const text = valueFrom(random, FIELDS[near]);
      const action = random.chance(0.5)
        ? ["set", { near, value: text }]
        : ["type", { text, into: { near }, replace: true }];
      return {
        action,
        tricks: { ...TYPING, ...MANGLING },
        mayPress: [near],
        isDone: ({ values }) => values[near] === text,
      };
    },
  ],
  append: [
    4,
    (random, before) => {
      const [near] = Object.keys(FIELDS).sort((a, b) => before.values[a].length - before.values[b].length);
      const text = String(random.between(10, 99));
      const isDone = ({ values }) => values[near] === before.values[near] + text;
      return { action: ["type", { text, into: { near } }], tricks: TYPING, mayPress: [near], isDone };
    },
  ],
  choose: [
    13,
    (random) => {
      const near = random.pick(Object.keys(LISTS));
      const value = random.pick(LISTS[near]);
      return {
        action: ["set", { near, value }],
        tricks: ANY,
        mayPress: [near],
        choice: value,
        isDone: ({ values }) => values[near] === value,
      };
    },
  ],
  check: [
    11,
    (random, before) => {
      const text = random.pick(["Urgent", "Fragile goods"]);
      const checked = random.chance(0.8) !== before.values[text];
      return {
        action: ["set", { text, checked }],
        tricks: ANY,
        mayPress: [text],
        isDone: ({ values }) => values[text] === checked,
      };
    },
  ],
  radio: [
    7,
    (random, before) => {
      const text = before.values.Yes ? "Later" : "Yes";
      const action = random.chance(0.5)
        ? ["set", { text, checked: true }]
        : ["click", { text }, { text, checked: true }];
      return {
        action,
        tricks: ANY,
        mayPress: [text],
        mayChange: ["Yes", "Later"],
        isDone: ({ values }) => values[text],
      };
    },
  ],
  submit: [
    15,
    () => ({
      action: ["click", { text: "Submit" }, { text: "Saved record" }],
      tricks: { ...ANY, reject: ["always"], "same-message": ["always"], "late-message": ["always"] },
      mayPress: ["Submit"],
      isDone: ({ record }) => record.filter(([what]) => what === "saved").length === 1,
    }),
  ],
  clickCell: [
    6,
    (random, before) => {
      const { target, name } = someCell(random, before);
      const isDone = ({ record }) => record.some(([what, ...where]) => what === "press" && where.join() === name);
      return {
        action: ["click", target, { window: target.row }],
        tricks: { ...ANY, sort: ["now", "hover"] },
        mayPress: [name],
        isDone,
      };
    },
  ],
  clickRef: [
    3,
    (random) => ({
      /** Made from a snapshot, which is taken before the trick. */
      fromSnapshot(text) {
        const line = random.pick(
          text
            .split("\n")
            .filter((one) => one.startsWith("- cell"))
            .slice(1, -1),
        );
        const [, city, ref] = /^- cell "(\w+)".*\[(e\d+)\]/.exec(line) ?? [];
        const isDone = ({ record }) => record.some(([what, where]) => what === "press" && where === city);
        return { action: ["click", { ref }, { window: city }], mayPress: [`${city},Total`], isDone };
      },
      tricks: { sort: ["now", "hover"], move: ["now", "hover"] },
    }),
  ],
  fillCell: [
    8,
    (random, before) => {
      const { target, name, textIn } = someCell(random, before);
      const text = target.column === "Note" ? random.pick(NOTES) : valueFrom(random, "number");
      const tricks = { ...TYPING, ...MANGLING, sort: ["now", "hover", "key"] };
      return {
        action: ["type", { text, into: target, replace: true }],
        tricks,
        mayPress: [name],
        isDone: (state) => textIn(state) === text,
      };
    },
  ],
  readCell: [
    6,
    (random, before) => {
      const { target, textIn } = someCell(random, before);
      return {
        action: ["read", target],
        tricks: { ...LOOKING, sort: ["now", "hover"] },
        mayPress: [],
        value: textIn(before),
      };
    },
  ],
  readField: [
    4,
    (random, before) => {
      const near = random.pick(Object.keys(FIELDS));
      return {
        action: ["read", { near }],
        tricks: LOOKING,
        mayPress: [near],
        mayChange: [],
        value: before.values[near],
      };
    },
  ],
  waitForValue: [
    3,
    (random, before) => {
      const near = random.pick(["Code", "Amount"]);
      const value = random.chance(0.5) ? before.values[near] : twinOf(random, before.values[near]);
      const isTrue = value === before.values[near];
      return {
        action: ["wait", { near, value, timeout: 0.4 }],
        tricks: {},
        mayPress: [],
        isDone: () => isTrue,
        mustFail: !isTrue,
      };
    },
  ],
};

/** One of the move's tricks, or none. `stranger` is the id of another program's window. */
export function chooseTrick(random, { tricks }, { stranger, room, rows }) {
  const name = random.chance(0.5) ? random.pick(Object.keys(tricks)) : undefined;
  if (!name) return {};
  const when = random.pick(tricks[name]);
  const details = {
    slow: () => ({ ms: random.between(100, 900) }),
    move: () => ({ x: random.between(10, room.x), y: random.between(30, room.y) }),
    focus: () => ({ window: stranger }),
    sort: () => ({ order: random.shuffled([...rows.keys()]) }),
    mangle: () => ({ how: random.pick(["punctuation", "capitals", "look-alikes", "zeros", "length"]) }),
    "same-message": () => ({ ms: random.between(700, 1200) }),
    "late-message": () => ({ ms: random.between(200, 1200) }),
  };
  return { name, when, skip: when === "key" ? random.between(0, 3) : 0, ...details[name]?.() };
}

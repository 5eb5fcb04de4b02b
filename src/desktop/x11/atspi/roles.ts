// The numbers of AT-SPI's AtspiRole and AtspiStateType. Its names for roles differ between toolkits; these do not.

export const ROLE = {
  checkMenuItem: 8,
  comboBox: 11,
  filler: 20,
  menu: 33,
  passwordText: 40,
  popupMenu: 41,
  radioMenuItem: 45,
  rootPane: 46,
  scrollPane: 49,
  toggleButton: 62,
  viewport: 68,
};

const NUMBERS: Record<string, number[]> = {
  alert: [2, 101, 102],
  button: [43, ROLE.toggleButton, 129],
  cell: [56],
  checkbox: [7],
  columnheader: [10, 57],
  combobox: [ROLE.comboBox],
  document: [82, 92, 93, 94, 95, 96],
  group: [39, 99],
  image: [26, 27],
  link: [88],
  list: [31, 98],
  listitem: [32],
  menubar: [34],
  menuitem: [ROLE.checkMenuItem, ROLE.menu, 35, ROLE.radioMenuItem],
  progressbar: [42, 103],
  radio: [44],
  rowheader: [47, 58],
  scrollbar: [48],
  slider: [15, 51],
  spinbutton: [52],
  statusbar: [54],
  switch: [130],
  tab: [37],
  table: [55],
  tablist: [38],
  text: [29, 64, 81, 83, 116],
  textbox: [12, ROLE.passwordText, 60, 61, 77, 79],
  toolbar: [63],
  tree: [65, 66],
  treeitem: [91],
};

/** Our name for each role that means something to a reader. The rest only hold other objects. */
export const ROLE_NAMES = new Map(Object.entries(NUMBERS).flatMap(([name, all]) => all.map((n) => [n, name] as const)));

const STATES = {
  checked: 4,
  enabled: 8,
  focused: 12,
  pressed: 20,
  selected: 23,
  sensitive: 24,
  showing: 25,
  checkable: 41,
};

export type States = Record<keyof typeof STATES, boolean>;

export function statesIn(words: number[] = []): States {
  const has = (bit: number) => (((words[bit >> 5] ?? 0) >>> (bit & 31)) & 1) === 1;
  return Object.fromEntries(Object.entries(STATES).map(([name, bit]) => [name, has(bit)])) as States;
}

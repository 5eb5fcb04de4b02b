// Offers the self-test's window on the desktop's accessibility bus, as a toolkit would.
import dbus from "dbus-native";
import { askAddress } from "../../desktop/x11/atspi/bus.ts";
import type { Connection } from "../../desktop/x11/connection.ts";
import type { Box, Point } from "../../platform/pixels.ts";
import { untilAborted } from "../../platform/until-aborted.ts";
import { shift } from "../../vision/pixels.ts";
import { CHECK_BOX, CONTENT, FIELD, labels, scaled, title } from "./layout.ts";

const ROOT = "/org/a11y/atspi/accessible/root";
const PATIENCE_MS = 15_000;
/** AtspiRole and the bits of AtspiStateType, stated apart from the reader's own table so that they check it. */
const ROLE = { checkBox: 7, frame: 23, label: 29, application: 75, entry: 79 };
const STATE = { checked: 1 << 4, enabled: 1 << 8, showing: 1 << 25 };

/** As much of AT-SPI's interfaces as a reader needs. */
const ACCESSIBLE: dbus.InterfaceDescriptor = {
  name: "org.a11y.atspi.Accessible",
  methods: {
    GetRole: ["", "u", [], ["role"]],
    GetState: ["", "au", [], ["states"]],
    GetChildren: ["", "a(so)", [], ["children"]],
  },
  properties: { Name: "s", ChildCount: "i" },
};
const COMPONENT: dbus.InterfaceDescriptor = {
  name: "org.a11y.atspi.Component",
  methods: { GetExtents: ["u", "(iiii)", ["origin"], ["box"]] },
};
const TEXT: dbus.InterfaceDescriptor = {
  name: "org.a11y.atspi.Text",
  methods: { GetText: ["ii", "s", ["start", "end"], ["text"]] },
  properties: { CharacterCount: "i" },
};

interface Accessible {
  role: number;
  name: string;
  box: Box;
  states?: number;
  children?: Accessible[];
}

type Look = () => { origin: Point; scale: number; text: string };

/** False where this desktop has no accessibility bus. */
export async function offerTree(server: Connection, look: Look): Promise<boolean> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  return untilAborted(register(server, look, signal), signal).catch(() => false);
}

async function register(server: Connection, look: Look, signal: AbortSignal): Promise<boolean> {
  const { AT_SPI_BUS_ADDRESS, DBUS_SESSION_BUS_ADDRESS: session } = process.env;
  const known = AT_SPI_BUS_ADDRESS || server.bytes(server.root, "AT_SPI_BUS").toString();
  const busAddress = known || (session && (await askAddress(session, signal)));
  if (!busAddress) return false;
  const bus = dbus.createClient({ busAddress });
  bus.connection.on("error", () => {});
  const children = [
    ...labels().map(({ text, box }) => ({ role: ROLE.label, name: text, box })),
    { role: ROLE.entry, name: "", box: FIELD },
    { role: ROLE.checkBox, name: CHECK_BOX.text, box: CHECK_BOX.box, states: STATE.checked },
  ];
  const frame = { role: ROLE.frame, name: title(), box: CONTENT, children };
  serve(bus, ROOT, { role: ROLE.application, name: "Deskhand", box: CONTENT, children: [frame] }, look);
  // The bus has named this connection by the time that it answers anything.
  await bus.getId();
  const registry = { destination: "org.a11y.atspi.Registry", path: ROOT, interface: "org.a11y.atspi.Socket" };
  await bus.invoke({ ...registry, member: "Embed", signature: "(so)", body: [[bus.name, ROOT]] });
  return true;
}

function serve(bus: dbus.MessageBus, path: string, accessible: Accessible, look: Look): void {
  const { role, name, box, states = 0, children = [] } = accessible;
  const members = {
    Name: name,
    ChildCount: children.length,
    get CharacterCount() {
      return [...look().text].length;
    },
    GetRole: () => role,
    GetState: () => [STATE.enabled | STATE.showing | states, 0],
    GetChildren: () => children.map((_, at) => [bus.name, `${path}/${at}`]),
    GetText: () => look().text,
    GetExtents() {
      const { origin, scale } = look();
      const { x, y, width, height } = shift(scaled(box, scale), origin);
      return [x, y, width, height];
    },
  };
  for (const face of [ACCESSIBLE, COMPONENT, ...(role === ROLE.entry ? [TEXT] : [])]) {
    bus.exportInterface(members, path, face);
  }
  for (const [at, child] of children.entries()) serve(bus, `${path}/${at}`, child, look);
}

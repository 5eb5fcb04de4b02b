import dbus from "dbus-native";
import type { Box } from "../../../platform/pixels.ts";

/** An accessible object: the bus name of its program, and its path there. */
export type Ref = [name: string, path: string];

const ROOT = "/org/a11y/atspi/accessible/root";
const DAEMON: Ref = ["org.freedesktop.DBus", "/org/freedesktop/DBus"];

/** A connection for one reading of a tree. Closing it abandons every call, however long a program takes to answer. */
export class Bus {
  readonly #client: dbus.MessageBus;
  readonly #onAnswer: (() => void) | undefined;

  constructor(address: string, signal: AbortSignal, onAnswer?: () => void) {
    this.#onAnswer = onAnswer;
    signal.throwIfAborted();
    this.#client = dbus.createClient({ busAddress: address, timeout: 0 });
    // A connection error is reported by the calls that it breaks.
    this.#client.connection.on("error", () => {});
    signal.addEventListener("abort", () => this.#client.connection.stream.destroy());
  }

  async invoke<T>([destination, path]: Ref, face: string, member: string, signature = "", body: unknown[] = []) {
    const answer = await this.#client.invoke<T>({ destination, path, interface: face, member, signature, body });
    this.#onAnswer?.();
    return answer;
  }

  /** Undefined where the object has gone or lacks the interface, which are both everyday events. */
  call<T>(ref: Ref, method: `${string}.${string}`, signature?: string, ...body: unknown[]): Promise<T | undefined> {
    const [face, member = ""] = method.split(".");
    return this.invoke<T>(ref, `org.a11y.atspi.${face}`, member, signature, body).catch(() => undefined);
  }

  get<T>(ref: Ref, property: `${string}.${string}`): Promise<T | undefined> {
    const [face, name] = property.split(".");
    return this.invoke(ref, "org.freedesktop.DBus.Properties", "Get", "ss", [`org.a11y.atspi.${face}`, name]).then(
      (variant) => dbus.variantValue(variant) as T,
      () => undefined,
    );
  }

  async children(ref: Ref): Promise<Ref[]> {
    return (await this.call<Ref[]>(ref, "Accessible.GetChildren")) ?? [];
  }

  /** In the toolkit's own units. `origin` is 0 for the screen and 1 for the window. */
  async extents(ref: Ref, origin: number): Promise<Box> {
    const [x = 0, y = 0, width = 0, height = 0] =
      (await this.call<number[]>(ref, "Component.GetExtents", "u", origin)) ?? [];
    return { x, y, width, height };
  }

  /** The top-level objects of one process. No other program is asked anything, so none can hold us up. */
  async windowsOf(pid: number): Promise<Ref[]> {
    const programs = await this.children(["org.a11y.atspi.Registry", ROOT]);
    const windows = programs.map(async (program) => {
      const owner = await this.invoke(DAEMON, DAEMON[0], "GetConnectionUnixProcessID", "s", [program[0]]).catch(
        () => 0,
      );
      return owner === pid ? this.children(program) : [];
    });
    return (await Promise.all(windows)).flat();
  }
}

/** Asks the session's bus where the accessibility bus is. */
export function askAddress(session: string, signal: AbortSignal): Promise<string> {
  return new Bus(session, signal).invoke(["org.a11y.Bus", "/org/a11y/bus"], "org.a11y.Bus", "GetAddress");
}

/** Whether a service of that name is running on a bus. */
export function hasOwner(address: string, name: string, signal: AbortSignal): Promise<boolean> {
  return new Bus(address, signal).invoke(DAEMON, DAEMON[0], "NameHasOwner", "s", [name]);
}

// The C functions that this folder calls. A display is a pointer, and every id is an unsigned long.
import koffi from "koffi";
import { Failure } from "../../platform/errors.ts";

type Library = ReturnType<typeof koffi.load>;
type Bound<Prototypes> = Record<keyof Prototypes, ReturnType<Library["func"]>>;

function load(file: string, debian: string): Library {
  try {
    return koffi.load(file);
  } catch {
    throw new Failure("desktop.library_missing", { file, debian });
  }
}

/** Binds each function at its first call, so a library is needed only by those who use it. */
function bind<Prototypes extends Record<string, string>>(file: string, debian: string, prototypes: Prototypes) {
  const bound = {} as Bound<Prototypes>;
  for (const [name, prototype] of Object.entries(prototypes)) {
    Object.defineProperty(bound, name, {
      configurable: true,
      get() {
        const value = load(file, debian).func(prototype.replace("(", ` ${name}(`));
        Object.defineProperty(bound, name, { value });
        return value;
      },
    });
  }
  return bound;
}

export const x = bind("libX11.so.6", "libx11-6", {
  XInitThreads: "int()",
  XOpenDisplay: "void *(str)",
  XCloseDisplay: "int(void *)",
  XConnectionNumber: "int(void *)",
  XSetErrorHandler: "void *(void *)",
  XSetIOErrorHandler: "void *(void *)",
  XSetIOErrorExitHandler: "void(void *, void *, void *)",
  XQueryExtension: "int(void *, str, void *, void *, void *)",
  XDefaultRootWindow: "ulong(void *)",
  XDefaultScreen: "int(void *)",
  XDefaultDepth: "int(void *, int)",
  XDefaultVisual: "void *(void *, int)",
  XDefaultGC: "void *(void *, int)",
  XSync: "int(void *, int)",
  XFree: "int(void *)",
  XPending: "int(void *)",
  XNextEvent: "int(void *, void *)",
  XGetEventData: "int(void *, void *)",
  XFreeEventData: "void(void *, void *)",
  XSendEvent: "int(void *, ulong, int, long, void *)",
  XSelectInput: "int(void *, ulong, long)",
  XInternAtom: "ulong(void *, str, int)",
  XGetWindowProperty: "int(void *, ulong, ulong, long, long, int, ulong, void *, void *, void *, void *, void *)",
  XChangeProperty: "int(void *, ulong, ulong, ulong, int, int, void *, int)",
  XQueryTree: "int(void *, ulong, void *, void *, void *, void *)",
  XGetWindowAttributes: "int(void *, ulong, void *)",
  XTranslateCoordinates: "int(void *, ulong, ulong, int, int, void *, void *, void *)",
  XGetInputFocus: "int(void *, void *, void *)",
  XSetInputFocus: "int(void *, ulong, int, ulong)",
  XGetImage: "void *(void *, ulong, int, int, uint, uint, ulong, int)",
  XCreateImage: "void *(void *, void *, uint, int, int, void *, uint, uint, int, int)",
  XPutImage: "int(void *, ulong, void *, void *, int, int, int, int, uint, uint)",
  XDestroyImage: "int(void *)",
  XCreatePixmap: "ulong(void *, ulong, uint, uint, uint)",
  XFreePixmap: "int(void *, ulong)",
  XCreateSimpleWindow: "ulong(void *, ulong, int, int, uint, uint, uint, ulong, ulong)",
  XChangeWindowAttributes: "int(void *, ulong, ulong, void *)",
  XSetWindowBackgroundPixmap: "int(void *, ulong, ulong)",
  XMoveResizeWindow: "int(void *, ulong, int, int, uint, uint)",
  XMapWindow: "int(void *, ulong)",
  XUnmapWindow: "int(void *, ulong)",
  XClearWindow: "int(void *, ulong)",
  XFlush: "int(void *)",
  XMapRaised: "int(void *, ulong)",
  XRaiseWindow: "int(void *, ulong)",
  XLowerWindow: "int(void *, ulong)",
  XGetSelectionOwner: "ulong(void *, ulong)",
  XSetSelectionOwner: "int(void *, ulong, ulong, ulong)",
  XConvertSelection: "int(void *, ulong, ulong, ulong, ulong, ulong)",
  XDestroyWindow: "int(void *, ulong)",
  XCreateFontCursor: "ulong(void *, uint)",
  XQueryPointer: "int(void *, ulong, void *, void *, void *, void *, void *, void *, void *)",
  XGetPointerMapping: "int(void *, void *, int)",
  XGrabPointer: "int(void *, ulong, int, uint, int, int, ulong, ulong, ulong)",
  XGrabKeyboard: "int(void *, ulong, int, int, int, ulong)",
  XQueryKeymap: "int(void *, void *)",
  XLookupString: "int(void *, void *, int, void *, void *)",
  XRefreshKeyboardMapping: "int(void *)",
  XStringToKeysym: "ulong(str)",
  XKeysymToKeycode: "uint8(void *, ulong)",
  XDisplayKeycodes: "int(void *, void *, void *)",
  XGetKeyboardMapping: "void *(void *, uint8, int, void *)",
  XkbGetState: "int(void *, uint, void *)",
  XkbLockModifiers: "int(void *, uint, uint, uint)",
  XkbGetMap: "void *(void *, uint, uint)",
  XkbSetMap: "int(void *, uint, void *)",
  XkbChangeTypesOfKey: "int(void *, int, int, uint, void *, void *)",
  XkbResizeKeySyms: "void *(void *, int, int)",
  XkbFreeKeyboard: "void(void *, uint, int)",
  XkbTranslateKeyCode: "int(void *, uint8, uint, void *, void *)",
});

export const xtest = bind("libXtst.so.6", "libxtst6", {
  XTestFakeKeyEvent: "int(void *, uint, int, ulong)",
  XTestFakeButtonEvent: "int(void *, uint, int, ulong)",
  XTestFakeMotionEvent: "int(void *, int, int, int, ulong)",
});

export const xext = bind("libXext.so.6", "libxext6", {
  XShapeCombineRectangles: "void(void *, ulong, int, int, int, void *, int, int, int)",
  XShmAttach: "int(void *, void *)",
  XShmDetach: "int(void *, void *)",
  XShmCreateImage: "void *(void *, void *, uint, int, void *, void *, uint, uint)",
  XShmGetImage: "int(void *, ulong, void *, int, int, ulong)",
  XSyncInitialize: "int(void *, void *, void *)",
  XSyncListSystemCounters: "void *(void *, void *)",
  XSyncFreeSystemCounterList: "void(void *)",
  XSyncQueryCounter: "int(void *, ulong, void *)",
});

export const libc = bind("libc.so.6", "libc6", {
  mallopt: "int(int, int)",
  madvise: "int(uintptr_t, size_t, int)",
  shmget: "int(int, size_t, int)",
  shmat: "void *(int, void *, int)",
  shmdt: "int(void *)",
  shmctl: "int(int, int, void *)",
});

export const xrandr = bind("libXrandr.so.2", "libxrandr2", {
  XRRGetMonitors: "void *(void *, ulong, int, void *)",
  XRRFreeMonitors: "void(void *)",
});

export const xinput = bind("libXi.so.6", "libxi6", {
  XIQueryVersion: "int(void *, void *, void *)",
  XIGrabKeycode: "int(void *, int, int, ulong, int, int, int, void *, int, void *)",
});

export const xres = bind("libXRes.so.1", "libxres1", {
  XResQueryClientIds: "int(void *, long, void *, void *, void *)",
  XResGetClientPid: "int(void *)",
  XResClientIdsDestroy: "void(long, void *)",
});

/**
 * Xlib's own handlers end the process, even when a window merely closed while we asked about it. A handler serves
 * every thread, which no JavaScript callback can, so a C function that does nothing stands in. Callers check results.
 */
export function ignoreErrors(): void {
  const harmless = load("libX11.so.6", "libx11-6").symbol("XConnectionNumber");
  x.XSetErrorHandler(harmless);
  x.XSetIOErrorHandler(harmless);
}

/** Room for a C function to write one value of up to eight bytes. */
export const slot = (): Buffer => Buffer.allocUnsafe(8).fill(0);

/** An id or a count. X11 keeps both within 32 bits, whatever the size of the C type. */
export const idIn = (bytes: Buffer, at = 0): number => bytes.readUInt32LE(at);

export const pointerIn = (bytes: Buffer, at = 0): bigint => bytes.readBigUInt64LE(at);

/** C memory, without a copy. */
export const view = (pointer: bigint, length: number): Buffer => Buffer.from(koffi.view(pointer, length));

/** Copies memory that Xlib allocated, and frees it. */
export function take(pointer: bigint | null, length: number, free: (pointer: bigint) => void = x.XFree): Buffer {
  if (!pointer) return Buffer.alloc(0);
  const copy = length > 0 ? Buffer.from(koffi.decode(pointer, "uint8", length)) : Buffer.alloc(0);
  free(pointer);
  return copy;
}

/** Splits a C array into its members. */
export function records(bytes: Buffer, size: number): Buffer[] {
  return Array.from({ length: Math.floor(bytes.length / size) }, (_, at) => bytes.subarray(at * size, (at + 1) * size));
}

export const longs = (...values: number[]): BigInt64Array => BigInt64Array.from(values, BigInt);

import koffi from "koffi";
import { Failure } from "../errors.ts";
import { gdi32, type Handle, struct } from "./api.ts";

const BITMAPINFOHEADER = struct("BITMAPINFOHEADER", {
  biSize: "DWORD",
  biWidth: "LONG",
  biHeight: "LONG",
  biPlanes: "WORD",
  biBitCount: "WORD",
  biCompression: "DWORD",
  biSizeImage: "DWORD",
  biXPelsPerMeter: "LONG",
  biYPelsPerMeter: "LONG",
  biClrUsed: "DWORD",
  biClrImportant: "DWORD",
});

const CreateCompatibleDC = gdi32("HDC CreateCompatibleDC(HDC)");
const CreateDIBSection = gdi32(
  "HANDLE CreateDIBSection(HDC, BITMAPINFOHEADER *, UINT usage, _Out_ void **bits, HANDLE section, DWORD offset)",
);
const DeleteDC = gdi32("BOOL DeleteDC(HDC)");
export const SelectObject = gdi32("HANDLE SelectObject(HDC, HANDLE)");
export const DeleteObject = gdi32("BOOL DeleteObject(HANDLE)");
/** GDI batches its drawing. Call this before reading the bytes that it drew into. */
export const GdiFlush = gdi32("BOOL GdiFlush()");

/** Lends a black bitmap to draw on. Its bytes are BGRA from the top, and are freed when `use` returns. */
export function withBitmap<T>(width: number, height: number, use: (dc: Handle, bytes: Uint8Array) => T): T {
  const header = { biSize: BITMAPINFOHEADER.size, biWidth: width, biHeight: -height, biPlanes: 1, biBitCount: 32 };
  const bits = [null];
  const bitmap = CreateDIBSection(0, header, 0, bits, 0, 0);
  if (!bitmap) throw new Failure("platform.no_bitmap", { width, height });
  const dc = CreateCompatibleDC(0);
  SelectObject(dc, bitmap);
  try {
    return use(dc, new Uint8Array(koffi.view(bits[0], width * height * 4)));
  } finally {
    DeleteDC(dc);
    DeleteObject(bitmap);
  }
}

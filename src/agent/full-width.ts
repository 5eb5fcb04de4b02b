/**
 * A number, name or address that was typed with a Chinese input method, such as `１２７。０。０。１：８０`, in ASCII.
 * Text that has other characters too stays as it is, since its full-width marks may be meant.
 */
export function asAscii(typed: string): string {
  const plain = typed.normalize("NFKC").replaceAll("。", ".").replaceAll("、", "/");
  return /^[ -~]*$/.test(plain) ? plain : typed;
}

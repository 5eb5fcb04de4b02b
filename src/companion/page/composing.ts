import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** The text as it was before an input method began to spell a word, so that nothing searches for half-typed pinyin. */
export function useComposed(text: string): string {
  const [isComposing, setComposing] = useState(false);
  const composed = useRef(text);
  useLayoutEffect(() => {
    const listening = new AbortController();
    addEventListener("compositionstart", () => setComposing(true), { signal: listening.signal });
    addEventListener("compositionend", () => setComposing(false), { signal: listening.signal });
    return () => listening.abort();
  }, []);
  if (!isComposing) composed.current = text;
  return composed.current;
}

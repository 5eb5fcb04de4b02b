/** Both count from 0. */
export interface CellPosition {
  row: number;
  column: number;
}

export const CELL_ADDRESS = /^\s*\$?([A-Za-z]{1,3})\$?([1-9]\d{0,6})\s*$/;

/** Where a spreadsheet's address such as B7 is. */
export function positionOf(address: string): CellPosition | undefined {
  const [, letters, digits] = CELL_ADDRESS.exec(address) ?? [];
  if (!letters) return undefined;
  const column = [...letters.toUpperCase()].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  return { row: Number(digits) - 1, column: column - 1 };
}

export function addressOf({ row, column }: CellPosition): string {
  return `${columnLetters(column)}${row + 1}`;
}

function columnLetters(column: number): string {
  return (column < 26 ? "" : columnLetters(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));
}

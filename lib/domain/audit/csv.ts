export type Cell = string | number | boolean | null

/** Without it, Excel reads the file in the system's code page and garbles Chinese. */
export const BYTE_ORDER_MARK = '\uFEFF'

const STARTS_A_FORMULA = /^(?:[\t\r\n]|[\s\p{C}]*[=+\-@＝＋－＠])/u
// Where the list separator is a semicolon, Excel starts a cell after each one and at each new line, quoted or not.
const FORMULA_WITHIN = /(;|\n(?=[" ]{0,8}=))(?=[" ]{0,8}[=+\-@])/g

/** Excel holds 32,767 characters in a cell, and spills the rest into rows of their own. */
const LONGEST_CELL = 32_000

/** One RFC 4180 record in which no text can be taken for a formula. */
export function csvRecord(cells: readonly Cell[]): string {
  return `${cells.map(csvCell).join(',')}\r\n`
}

function csvCell(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '')
  const guarded = `${STARTS_A_FORMULA.test(cell) ? "'" : ''}${cell.replace(FORMULA_WITHIN, "$1'")}`
  const text =
    guarded.length > LONGEST_CELL ? `${guarded.slice(0, LONGEST_CELL).toWellFormed()} […]` : guarded
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text
}

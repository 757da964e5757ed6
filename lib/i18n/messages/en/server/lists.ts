/** What stands between the items of a list. */
export const lists = {
  comma: ', ',
  semicolon: '; ',
  or: ' or ',
} as const

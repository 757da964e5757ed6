/**
 * The form in which text is stored for searching, and searched for. SQLite and PostgreSQL disagree on
 * letter case and on escaping LIKE's wildcards, so case is folded here and the wildcards become their
 * full-width twins, which NFKC has just removed from the text.
 */
export function searchKey(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('%', '％')
    .replaceAll('_', '＿')
    .replaceAll('\\', '＼')
}

/** The different words of a text, in that form. */
export function searchWords(text: string): string[] {
  return [...new Set(searchKey(text).split(/\s+/).filter(Boolean))]
}

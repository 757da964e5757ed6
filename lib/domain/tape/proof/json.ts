export type JsonObject = Record<string, unknown>

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/**
 * The object in this text, or what is wrong with it. Of two equal keys JSON.parse keeps the last and
 * other readers the first, so a repeated key could show a value that no hash covers.
 */
export function readJsonObject(text: string): JsonObject | string {
  let value: unknown
  try {
    value = JSON.parse(text)
  } catch {
    return 'it is not valid JSON'
  }
  if (!isJsonObject(value)) return 'it is not a JSON object'
  return keysWritten(text) === keysKept(value) ? value : 'it has the same key twice'
}

/** What is wrong, unless the object has exactly these fields. */
export function fieldFault(value: JsonObject, fields: readonly string[]): string | null {
  const extra = Object.keys(value).find((field) => !fields.includes(field))
  if (extra !== undefined) return `it has the extra field ${JSON.stringify(extra.slice(0, 60))}`
  const missing = fields.find((field) => !Object.hasOwn(value, field))
  return missing === undefined ? null : `it lacks the field "${missing}"`
}

/** In valid JSON, each colon outside a string follows a key. */
function keysWritten(text: string): number {
  let count = 0
  let inString = false
  for (let index = 0; index < text.length; index += 1) {
    const character = text[index]
    if (character === '\\') index += 1
    else if (character === '"') inString = !inString
    else if (character === ':' && !inString) count += 1
  }
  return count
}

function keysKept(root: JsonObject): number {
  let count = 0
  const pending: object[] = [root]
  for (let value = pending.pop(); value; value = pending.pop()) {
    const members: unknown[] = Object.values(value)
    if (!Array.isArray(value)) count += members.length
    for (const member of members) {
      if (typeof member === 'object' && member !== null) pending.push(member)
    }
  }
  return count
}

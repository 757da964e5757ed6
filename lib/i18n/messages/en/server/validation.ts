/** What is wrong with a field of a request. `sentence` puts the name of the field before one of the problems. */
export const validation = {
  types: {
    string: 'text',
    number: 'a number',
    int: 'a whole number',
    boolean: 'true or false',
    array: 'a list',
    object: 'an object',
    other: '{name}',
  },
  misnamedField: '{field} is not a known field. It is named {name}.',
  sentence: '{field} {problem}.',
  problems: {
    unknownField: 'is not a known field',
    required: 'is required',
    wrongType: 'must be {type}',
    notOneOf: 'must be one of: {values}',
    empty: 'must not be empty',
    invalidForm: 'does not have a valid form',
    tooBig:
      '{origin, select, string {must have at most {bound} characters} array {must have at most {bound} items} other {must be at most {bound}}}',
    tooSmall:
      '{origin, select, string {must have at least {bound} characters} array {must have at least {bound} items} other {must be at least {bound}}}',
  },
  // A schema gives the English text as its own message, by which the rule is found again.
  rules: {
    modeId: 'must be a letter and up to 39 more letters, digits, hyphens or underscores',
    distinctPaths: 'must name each path once',
    sha256: 'must be a SHA-256 hash in hexadecimal',
    httpAddress: 'must be an address that starts with https:// or http://',
    gitObjectId: 'must be a whole git object id',
    gitFileMode: 'must be a git file mode, such as 100644',
    workTreePath: 'must be a path from the root of the work tree, as git prints it',
    lineHashes: 'must be hashes of 8 characters, joined',
    dateOrTime: 'must be a date or a time, such as 2026-01-31 or 2026-01-31T09:00:00+08:00',
  },
  tooLarge: {
    body: 'A request body may be at most {mebibytes} MiB.',
    check: 'A check may be at most {mebibytes} MiB.',
    command: 'A command may be at most {mebibytes} MiB.',
    patch: 'A patch may be at most {mebibytes} MiB.',
    plan: 'A plan may be at most {mebibytes} MiB.',
    undo: 'An undo may be at most {mebibytes} MiB.',
  },
} as const

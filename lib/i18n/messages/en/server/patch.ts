/** Why a patch is refused. A message that starts in lower case is the `cause` in one under `refusal`. */
export const patch = {
  refusal: {
    unsafePaths:
      'The patch names paths that git does not allow: {paths}. Write each from the repository\'s root, without ".." or ".git".',
    invalid: 'The patch is not valid: {cause}',
    atLine: 'line {line} ("{text}") {cause}',
    inFile: '{file}: {cause}',
    fileConflict: 'The patch does not apply to {file}: {cause}',
    hunkConflict: 'The patch does not apply to {file}, hunk {hunk} ({header}): {cause}',
  },
  syntax: {
    namesDiffer:
      'its --- and +++ lines name different files ({names}). Name one file, or add "rename from" and "rename to" lines.',
    notUnified:
      'tells of a change that is not written as a unified diff. Send what "git diff --binary" writes.',
    headerWithoutHunk: 'no hunk follows its header.',
    needsFileLines: 'needs a "--- a/FILE" and a "+++ b/FILE" line to say which file it changes.',
    needsHunkHeader: 'needs an "@@" line before it.',
    noBinaryData: 'is followed by no data.',
    empty: 'it is empty.',
    noDiff: 'it holds no diff. Send a unified diff, such as "git diff --binary" writes.',
    noFileName: 'names no file.',
    nameTooLong: 'starts a header with too long a name.',
    headerNamesOtherFile: 'names another file than the --- and +++ lines below it.',
    unknownLinePrefix: 'is inside a hunk but starts with none of " ", "+" and "-".',
    emptyHunk: 'starts an empty hunk.',
    changesNothing: 'it changes nothing.',
  },
  file: {
    damagedBinary: 'its binary data is damaged. Send the output of "git diff --binary" unchanged.',
    differsFromSource: 'the file differs from the one that the patch was made from.',
    linesLeftOver: 'the file to delete has lines that the patch does not remove.',
    cutShort: 'its last hunk is cut short. Send the whole patch, or correct its counts if you edited it.',
    invalidMode: 'it cannot have the mode {mode}.',
    invalidSubmodule: 'a submodule needs the one line "Subproject commit" with a full commit id.',
    missing: 'there is no such file.',
    exists: 'the file already exists.',
    isFolder: 'it is a folder.',
    parentIsNoFolder: '{folder} is a file, a link or a submodule, not a folder.',
  },
  hunk: {
    secretLinesDiffer: 'its lines do not fit the file. The file holds secrets, so they are not quoted.',
    noContext: 'nothing shows where its lines belong. Add the lines around them as context.',
    alreadyApplied: 'the file already has the lines that it adds.',
    overlaps: 'it changes the same lines as another hunk.',
    tooRepetitive:
      'its line numbers are wrong, and the file repeats itself too much to search. Correct them.',
    ambiguous: 'it fits in {count} places (lines {lines}). Give the right line number or more context.',
    wrongOrder: 'the file does not have its lines in that order.',
    notFound: "{cause} Write the hunk against the file as this run's earlier patches left it.",
    lineAbsent: 'the file has no line "{text}".',
    lineDiffersInSpaces: 'the file has no line "{text}". Its line {line} differs only in spaces or tabs.',
  },
  tooLarge: {
    patchBytes: 'The patch is larger than the limit of {mebibytes} MiB.',
    patchFiles: 'The patch changes more than the limit of {limit, number} files.',
    patchContentBytes:
      'The files that the patch reads or writes come to more than the limit of {mebibytes} MiB.',
    patchedFileLines: 'The patch edits a file of more than the limit of {limit, number} lines.',
    nestingDepth: 'The patch names a path deeper than the limit of {limit} folders.',
  },
} as const

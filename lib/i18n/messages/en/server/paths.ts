/** What is wrong with a typed path. The browser loads this catalog, so keep it small. */
export const paths = {
  tooManyWildcards:
    'The scope has too many wildcards to match against these paths. Name files and folders instead.',
  faults: {
    empty: 'The path {path} is empty.',
    controlCharacter: 'The path {path} holds a control character.',
    absolute: 'The path {path} is absolute; write it relative to the root of the repository.',
    outside: 'The path {path} leads out of the repository.',
    namesNothing: 'The path {path} names no file or folder.',
    spaceAtEdge: 'The path {path} starts or ends with a space.',
  },
} as const

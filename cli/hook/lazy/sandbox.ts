export { scratchFolderOf } from '../../sandbox/places'
export { rewriteCommand, tidyUp } from '../../sandbox/prepare'
export { trySandbox } from '../../sandbox/trial'

export { classifyCommand } from './classify'
export { namesPrivatePath } from './private-paths'
export type * from './types'

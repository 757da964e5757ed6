export { inspect } from '../inspect'

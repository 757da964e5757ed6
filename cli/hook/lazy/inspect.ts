export { inspectPaths, withRealPaths } from '../inspect/facts'

export { insertRows, type RowOf, updateRow } from './rows'
export * as sql from './statements'

export { endTurn, prompt } from '../steps/turn'

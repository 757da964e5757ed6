export { endConversation, endTurn, prompt } from '../steps/turn'
export { runWaiter } from '../wake'

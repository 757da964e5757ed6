export {
  afterCall,
  atConversationEnd,
  atTurnEnd,
  atTurnStart,
  beforeCall,
  flushReports,
} from '../../work-tree'

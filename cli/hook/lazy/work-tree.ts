export { afterCall, atTurnEnd, atTurnStart, beforeCall, flushReports } from '../../work-tree'

import { tasks as en } from '../messages/en/server/tasks'
import { tasks as zh } from '../messages/zh/server/tasks'

export const TASK_TEXT = { en, zh }

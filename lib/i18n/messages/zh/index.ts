import { audit } from './audit'
import { auth } from './auth'
import { changes } from './changes'
import { claims } from './claims'
import { common } from './common'
import { connect } from './connect'
import { conversation } from './conversation'
import { inbox } from './inbox'
import { members } from './members'
import { modes } from './modes'
import { plan } from './plan'
import { progress } from './progress'
import { receipt } from './receipt'
import { requests } from './requests'
import { run } from './run'
import { runs } from './runs'
import { settings } from './settings'
import { shell } from './shell'
import { tape } from './tape'
import { webhooks } from './webhooks'

export const zh = {
  audit,
  auth,
  changes,
  claims,
  common,
  connect,
  conversation,
  inbox,
  members,
  modes,
  plan,
  progress,
  receipt,
  requests,
  run,
  runs,
  settings,
  shell,
  tape,
  webhooks,
} as const

import type { Finding } from '../doctor/finding'
import type { Invocation, Side } from '../run/headless'
import type { Part } from './files/edits'
import type { Plugin } from './launcher'
import type { Site } from './site'

/** How `connect`, `doctor` and `run` handle one client. Each client exports it as `setup` from its `setup.ts`. */
export interface ClientSetup {
  /** Actgate's parts of the user's own settings. The first holds the hooks. */
  userParts(): Part[]
  /** Its parts of the repository's settings, for `--shared`. The first holds the hooks. `url` is the server's. */
  sharedParts?(site: Site, url: string): Part[]
  /** Parts that an earlier release wrote for this repository, and that `connect` and `disconnect` take out. */
  formerParts?(site: Site): Part[]
  /** For a client that loads a plugin in place of running a hook. */
  plugin?: Plugin
  /** Whether Actgate's hooks are installed in `path`, which is the file of the first part of `userParts` or `sharedParts`. */
  hasHooks(path: string): boolean
  /** The file with which an administrator enforces the hooks. */
  managedSettings?(): { path: string; content: string }
  /** Checks the settings, and runs the installed hook. */
  examine(site: Site): Promise<Finding[]>
  /** What the user should know after connecting. */
  note?: string
  /**
   * How `actgate run` starts the client, if it can run without a person. Init is granted no change, so it is harmless
   * even if its hooks fail to load.
   */
  headless?: Record<Side, Invocation>
}

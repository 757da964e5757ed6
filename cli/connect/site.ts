import { basename, dirname } from 'node:path'
import { ActgateError } from '@/lib/domain/errors'
import type { Checkout } from '../connection/checkout'
import { findCheckout } from '../connection/checkout'
import { findConnectedCheckout } from '../connection/find'

/** The repository that a command is run in. */
export interface Site extends Checkout {
  /** The root of the repository's main work tree. Clients look there for personal settings, even from a linked worktree. */
  mainRoot: string
}

export function siteOf(checkout: Checkout | null): Site {
  if (!checkout) {
    throw new ActgateError('no_repository', `${process.cwd()} is not in a git repository. Run this in one.`)
  }
  const { repository, root } = checkout
  return { ...checkout, mainRoot: basename(repository) === '.git' ? dirname(repository) : root }
}

/** The innermost repository, connected or not. */
export function currentSite(): Site {
  return siteOf(findCheckout(process.cwd()))
}

/** The repository whose connection the hook would use here. */
export function connectedSite(): Site {
  return siteOf(findConnectedCheckout(process.cwd()))
}

import { createContext, useContext } from 'react'
import { may, type Permission, type Role } from '@/lib/domain/roles'
import type { ReadPaths } from './read'

/** The signed-in person, whatever their role. */
export interface Viewer {
  id: string
  name: string
  email: string
  role: Role
}

export interface Session {
  viewer: Viewer
  paths: ReadPaths
}

export const SessionContext = createContext<Session | null>(null)

export function useSession(): Session {
  const session = useContext(SessionContext)
  if (!session) throw new Error('This hook works only inside the signed-in shell')
  return session
}

export function useViewer(): Viewer {
  return useSession().viewer
}

export function useCan(permission: Permission): boolean {
  return may(useViewer().role, permission)
}

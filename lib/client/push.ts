const WORKER = '/push-worker.js'

export function supportsPush(): boolean {
  return 'serviceWorker' in navigator && 'PushManager' in window && 'Notification' in window
}

export async function currentSubscription(): Promise<PushSubscription | null> {
  return (await (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription()) ?? null
}

/** Whether this browser's subscription is among those that the server knows by their hashes. */
export async function isSubscribed(hashes: readonly string[]): Promise<boolean> {
  const subscription = await currentSubscription()
  if (!subscription) return false
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(subscription.endpoint))
  return hashes.includes(
    Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join(''),
  )
}

/** Null when the person does not allow notifications. */
export async function newSubscription(applicationServerKey: string): Promise<PushSubscriptionJSON | null> {
  if ((await Notification.requestPermission()) !== 'granted') return null
  await navigator.serviceWorker.register(WORKER)
  // An earlier one may be for another person, or for a key that the server no longer has.
  await (await currentSubscription())?.unsubscribe()
  const { pushManager } = await navigator.serviceWorker.ready
  return (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey })).toJSON()
}

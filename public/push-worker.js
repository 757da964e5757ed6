// Shows Actgate's notifications, also while no tab is open. It handles no request, so it caches nothing.
self.addEventListener('install', () => self.skipWaiting())

self.addEventListener('push', (event) => {
  const { title, body, path } = event.data.json()
  // A later notification about the same run replaces the earlier one.
  event.waitUntil(
    self.registration.showNotification(title, { body, tag: path, renotify: true, data: { path } }),
  )
})

self.addEventListener('notificationclick', (event) => {
  event.notification.close()
  event.waitUntil(openPage(new URL(event.notification.data.path, self.location.origin).href))
})

async function openPage(url) {
  const pages = await self.clients.matchAll({ type: 'window', includeUncontrolled: true })
  const open = pages.find((page) => page.url === url)
  await (open ? open.focus() : self.clients.openWindow(url))
}

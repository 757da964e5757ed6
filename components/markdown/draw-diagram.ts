import mermaid from 'mermaid'

export interface Picture {
  address: string
  width: number
  height: number
}

/** An image cannot use the page's fonts, and must be measured in the one that it is drawn in. */
const FONT = 'Arial, "PingFang SC", "Microsoft YaHei", sans-serif'
const COLOURS = {
  light: {
    background: '#ffffff',
    primaryColor: '#eeeffd',
    primaryBorderColor: '#9a9ee6',
    primaryTextColor: '#191a1f',
    secondaryColor: '#f2f3f5',
    tertiaryColor: '#f9f9fa',
    lineColor: '#5c606c',
  },
  dark: {
    background: '#16171b',
    primaryColor: '#23254a',
    primaryBorderColor: '#595ee0',
    primaryTextColor: '#ececf0',
    secondaryColor: '#202228',
    tertiaryColor: '#202228',
    lineColor: '#a0a4b0',
  },
}

let drawn = 0
/** Mermaid's settings are global, so diagrams are drawn one at a time. */
let queue: Promise<unknown> = Promise.resolve()

export function drawDiagram(source: string, theme: 'light' | 'dark'): Promise<Picture> {
  const picture = queue.then(() => draw(source, theme))
  queue = picture.catch(() => null)
  return picture
}

async function draw(source: string, theme: 'light' | 'dark'): Promise<Picture> {
  mermaid.initialize({
    startOnLoad: false,
    securityLevel: 'strict',
    suppressErrorRendering: true,
    htmlLabels: false,
    layout: 'dagre',
    look: 'classic',
    flowchart: { nodeSpacing: 24, rankSpacing: 40, padding: 10, wrappingWidth: 200 },
    theme: 'base',
    themeCSS: '.node rect { rx: 6px } .edgeLabel rect { opacity: 1 }',
    fontFamily: FONT,
    themeVariables: {
      ...COLOURS[theme],
      edgeLabelBackground: COLOURS[theme].background,
      darkMode: theme === 'dark',
      fontFamily: FONT,
      fontSize: '14px',
    },
    // A diagram's own directives may change no setting.
    secure: [...Object.keys(mermaid.mermaidAPI.defaultConfig), 'themeCSS', 'htmlLabels', 'altFontFamily'],
  })
  // Strict containment keeps whatever is being measured from covering or moving the page.
  const bench = document.createElement('div')
  bench.style.cssText = 'position:fixed;top:0;width:800px;height:0;contain:strict;opacity:0'
  bench.inert = true
  document.body.append(bench)
  try {
    drawn += 1
    const { svg } = await mermaid.render(`diagram-${drawn}`, source, bench)
    return asPicture(svg)
  } finally {
    bench.remove()
  }
}

function asPicture(markup: string): Picture {
  const svg = new DOMParser().parseFromString(markup, 'text/html').querySelector('svg')
  if (!svg) throw new Error('Mermaid drew nothing')
  const { width, height } = svg.viewBox.baseVal
  svg.removeAttribute('style')
  svg.setAttribute('width', String(width))
  svg.setAttribute('height', String(height))
  const address = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`
  return { address, width, height }
}

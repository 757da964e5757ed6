export const plan = {
  title: 'Plan',
  text: {
    hidden: 'Invisible or bidirectional characters',
    diagram: 'A diagram, drawn from the source below',
    diagramFailed: 'This diagram could not be drawn. Its source is below.',
    diagramRefused: 'This diagram is not drawn, because it could load other content. Its source is below.',
    fullSize: 'Show at full size',
  },
} as const

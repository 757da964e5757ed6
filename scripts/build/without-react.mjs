// use-intl's core asks React whether a message's value is an element. Outside the dashboard, none is.
export const isValidElement = () => false
export const cloneElement = (element) => element

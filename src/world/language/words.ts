/** The German and the Spanish for each word that the parser knows. The first form of each is the one that is shown. */

type Forms = readonly [german: string, spanish: string];

export const WORDS: Readonly<Record<string, Forms>> = {
  north: ['Norden', 'norte'],
};

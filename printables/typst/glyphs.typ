// Sets some characters as a card would, to learn whether the fonts have them.

#import "style.typ": data, serif

#text(font: serif, weight: 600, data())

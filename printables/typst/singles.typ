// A card a page, trimmed.

#import "card.typ": fronts
#import "style.typ": data

#let job = data()
#set page(width: job.geometry.width * 1mm, height: job.geometry.height * 1mm, margin: 0pt, fill: white)
#fronts(job).map(front => place(front)).join(pagebreak())

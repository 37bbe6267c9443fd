// One back, trimmed.

#import "back.typ": back
#import "style.typ": data

#let job = data()
#set page(width: job.geometry.width * 1mm, height: job.geometry.height * 1mm, margin: 0pt)
#place(back(job.geometry, job.colour))

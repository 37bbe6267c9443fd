// One face, cropped close.

#import "face.typ": face
#import "style.typ": data

#let layout = data()
#set page(width: auto, height: auto, margin: layout.at("size", default: 16) * 0.06pt, fill: none)
#set text(top-edge: "bounds", bottom-edge: "bounds")
#block(face(layout))

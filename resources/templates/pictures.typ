// Each picture on a clear page of its own size.
#set document(date: none)
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#for picture in json("/pictures.json") { page(image(bytes(picture), format: "svg")) }

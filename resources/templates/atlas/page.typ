// A map on one page, and after it a key that is too long to stand below it.
#import "/house.typ": data, sheet
#import "/atlas/key.typ": key-pages
#import "/atlas/picture.typ": map-picture

#set document(title: sheet.title)
#set page(width: data.page.at(0) * 1mm, height: data.page.at(1) * 1mm, margin: 0pt)
#place(center + horizon, map-picture("map", data.width * 1mm, alt: sheet.title))
#key-pages(data.key, data.page, sheet.mark)

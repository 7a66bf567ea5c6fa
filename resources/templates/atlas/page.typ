// A map on one page.
#import "/house.typ": data, sheet

#set document(title: sheet.title)
#set page(width: data.page.at(0) * 1mm, height: data.page.at(1) * 1mm, margin: 0pt)
#place(center + horizon, image("/map.svg", width: data.width * 1mm, alt: sheet.title))

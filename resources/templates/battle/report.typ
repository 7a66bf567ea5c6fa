#import "/house.typ": *
#show: house.with(size: 9pt)

#title-block(data.heading, subtitle: data.subtitle)

#for section in data.sections {
  heading(section.title)
  let columns = range(section.header.len()).map(at => if at == section.wide.first() { 2fr } else if at in section.wide { 1fr } else { auto })
  house-table(section.header, section.rows, columns: columns, align: left)
}

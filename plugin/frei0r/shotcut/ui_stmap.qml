import QtQuick 2.12
import QtQuick.Controls 2.12
import QtQuick.Layouts 1.12

Item {
    width: 350
    height: column.implicitHeight + 16

    ColumnLayout {
        id: column

        anchors { left: parent.left; right: parent.right; top: parent.top; margins: 8 }

        FileRow {
            label: "Map"
            hint: "The path of an EXR or PNG file"
            title: "Open an ST-map"
            kinds: "ST-maps (*.exr *.png *.tif *.tiff)"
        }

        CheckBox {
            text: "V down"
            checked: filter.get("1") === "1"
            Layout.leftMargin: 80
            onToggled: filter.set("1", checked ? "1" : "0")
        }

        Sampling {
            first: 2
        }
    }
}

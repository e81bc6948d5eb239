import QtQuick 2.12
import QtQuick.Layouts 1.12

Item {
    width: 350
    height: column.implicitHeight + 16

    ColumnLayout {
        id: column

        anchors { left: parent.left; right: parent.right; top: parent.top; margins: 8 }

        FileRow {
            label: "Table"
            hint: "The path of a .cube file"
            title: "Open a colour table"
            kinds: "Colour tables (*.cube)"
        }

        WordRow {
            label: "Interpolation"
            key: "1"
            words: ["tetrahedral", "trilinear"]
        }
    }
}

import QtQuick 2.12
import org.shotcut.qml 1.0

Metadata {
    type: Metadata.Filter
    name: "Transform (texq)"
    keywords: "texq transform move rotate scale tile"
    mlt_service: "frei0r.texq_transform"
    qml: "ui_transform.qml"

    keyframes {
        allowAnimateIn: true
        allowAnimateOut: true
        simpleProperties: ["0", "1", "2", "3"]
        parameters: [
            Parameter { name: "Move X"; property: "0"; isCurve: true; minimum: 0; maximum: 1 },
            Parameter { name: "Move Y"; property: "1"; isCurve: true; minimum: 0; maximum: 1 },
            Parameter { name: "Rotation"; property: "2"; isCurve: true; minimum: 0; maximum: 1 },
            Parameter { name: "Scale"; property: "3"; isCurve: true; minimum: 0; maximum: 1 }
        ]
    }
}

<?xml version="1.0"?>
<!DOCTYPE kpartgui>
<effect LC_NUMERIC="C" tag="frei0r.texq_stmap" id="frei0r.texq_stmap">
    <name>ST-map (texq)</name>
    <description>Draws the frame through an ST-map.</description>
    <author>texq</author>
    <parameter type="url" name="0" default="">
        <name>Map</name>
        <comment>An EXR or PNG file whose red and green are coordinates</comment>
    </parameter>
    <parameter type="bool" name="1" default="0">
        <name>V down</name>
        <comment>Green counts from the top edge</comment>
    </parameter>
    <parameter type="list" name="2" default="border" paramlist="border;wrap;mirror;mirror-once;mirror-101;clamp">
        <name>Address</name>
        <comment>What lies outside the frame</comment>
        <paramlistdisplay>Border,Wrap,Mirror,Mirror once,Mirror 101,Clamp</paramlistdisplay>
    </parameter>
    <parameter type="list" name="3" default="anisotropic" paramlist="anisotropic;sharp;trilinear;bicubic;bilinear;nearest">
        <name>Filter</name>
        <paramlistdisplay>Anisotropic,Sharp,Trilinear,Bicubic,Bilinear,Nearest</paramlistdisplay>
    </parameter>
</effect>
